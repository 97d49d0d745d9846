#include <sstream>

#include "carom/picture.hpp"
#include "shared_world.hpp"

namespace carom::python {
namespace {

nb::object svg_of(SharedWorld& world) {
  constexpr int box = 640;  // pixels
  const render::Still still(world.get());
  const int width = std::clamp(box * box * 3 / 4 / render::height_for(still.table(), box), box / 2, box);
  std::ostringstream output;
  render::write_svg(output, still,
                    {.size = {width, std::min(render::height_for(still.table(), width), box)}});
  return write(output.str());
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.def("svg", &svg_of);
  module.def("ball_colors", [](SharedWorld& world) {
    return write(render::Still(world.get(), {.light = true, .scales = render::Scales{}}).ball_colors());
  });
}

}  // namespace carom::python
