#include <carom/files.hpp>
#include <carom/picture.hpp>
#include <fstream>

int main() {
  carom::render::Image image;
  carom::render::paint(image, carom::render::Still(carom::load_world("scene.json").world));
  std::ofstream png("scene.png", std::ios::binary);
  carom::render::write_png(png, image);
}
