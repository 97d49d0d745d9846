#include "window/display.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace carom::window {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

[[noreturn]] void fail(const std::string& what) { throw std::runtime_error(what + ": " + SDL_GetError()); }

bool on_x11() { return std::string_view(SDL_GetCurrentVideoDriver()) == "x11"; }

bool emulates_a_graphics_card(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  if (SDL_GetRendererInfo(renderer, &info) != 0 || !std::string_view(info.name).starts_with("opengl"))
    return false;
  constexpr unsigned gl_renderer = 0x1f01;
  const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = get_string != nullptr ? get_string(gl_renderer) : nullptr;
  return name != nullptr &&
         (std::string_view(name).starts_with("llvmpipe") || std::string_view(name).starts_with("softpipe"));
}

/// X11 counts in true pixels, and leaves it to each program to enlarge itself on a dense screen.
double x11_density() {
  if (!on_x11()) return 1;
  if (const char* text = std::getenv("GDK_SCALE")) return std::clamp(std::strtod(text, nullptr), 1.0, 4.0);
  float dots_per_inch = 0;
  if (SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr) != 0 || dots_per_inch < 150) return 1;
  return std::min(std::round(dots_per_inch / 55.0) / 2, 3.0);
}

std::optional<Action> action_of(const SDL_KeyboardEvent& key) {
  switch (key.keysym.sym) {
    case SDLK_RIGHT:
    case SDLK_n: return Action::step;
    case SDLK_UP: return Action::faster;
    case SDLK_DOWN: return Action::slower;
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS: return Action::more;
    case SDLK_MINUS:
    case SDLK_KP_MINUS: return Action::fewer;
    case SDLK_PAGEUP: return Action::zoom_in;
    case SDLK_PAGEDOWN: return Action::zoom_out;
    default: break;
  }
  if (key.repeat != 0) return std::nullopt;
  switch (key.keysym.sym) {
    case SDLK_SPACE: return Action::pause;
    case SDLK_b: return Action::reverse;
    case SDLK_r: return Action::reset;
    case SDLK_0:
    case SDLK_HOME: return Action::fit;
    case SDLK_v: return Action::arrows;
    case SDLK_t: return Action::trails;
    case SDLK_w: return Action::forces;
    case SDLK_c: return Action::colors;
    case SDLK_l: return Action::theme;
    case SDLK_s: return Action::save;
    case SDLK_i:
    case SDLK_F12: return Action::screenshot;
    case SDLK_p: return Action::print;
    case SDLK_h:
    case SDLK_SLASH:
    case SDLK_QUESTION:
    case SDLK_F1: return Action::help;
    case SDLK_f:
    case SDLK_F11: return Action::full_screen;
    case SDLK_ESCAPE: return Action::cancel;
    case SDLK_q: return Action::quit;
    default: return std::nullopt;
  }
}

}  // namespace

/// Keeps SDL started.
struct Sdl {
  Sdl() {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    bool found = may_have_display() && SDL_Init(SDL_INIT_VIDEO) == 0;
    if (found && std::getenv("SDL_VIDEODRIVER") == nullptr) {
      // SDL falls back on drivers that show nothing.
      const std::string_view driver = SDL_GetCurrentVideoDriver();
      found = driver != "offscreen" && driver != "dummy" && driver != "evdev";
    }
    if (found) return;
    SDL_Quit();
    throw std::runtime_error(
        "there is no display to open a window on\n"
        "To see a scene without one, write a picture or a video: carom render SCENE -o FILE.gif");
  }
  Sdl(const Sdl&) = delete;
  Sdl& operator=(const Sdl&) = delete;
  ~Sdl() { SDL_Quit(); }

  static bool may_have_display() {
#ifdef __linux__
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"},
                               [](const char* name) { return std::getenv(name) != nullptr; });
#else
    return true;
#endif
  }
};

struct Display::State {
  Sdl sdl;
  double density = 1;
  bool density_chosen = false;
  Owned<SDL_Window> window{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
  render::Size texture_size;
  std::string title;
  Vec2 mouse;

  void open(render::Size size) {
    renderer.reset();
    window.reset(SDL_CreateWindow("carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                  size.height,
                                  SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
    if (!window) fail("cannot open a window");
    SDL_SetWindowMinimumSize(window.get(), 320, 240);
    renderer.reset(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    if (!renderer) fail("cannot draw in the window");
  }

  [[nodiscard]] render::Size size() const {
    render::Size size;
    SDL_GetRendererOutputSize(renderer.get(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
  }

  [[nodiscard]] double pixels_per_point() const {
    int width = 1;
    SDL_GetWindowSize(window.get(), &width, nullptr);
    return size().width / std::max(static_cast<double>(width), 1.0);
  }

  Vec2 move_mouse(int x, int y) { return mouse = Vec2{x + 0.5, y + 0.5} * pixels_per_point(); }

  std::optional<Input> translate(const SDL_Event& event) {
    switch (event.type) {
      case SDL_QUIT: return Action::quit;
      case SDL_WINDOWEVENT: return Action::redraw;
      case SDL_KEYDOWN: return action_of(event.key);
      case SDL_MOUSEMOTION: return Motion{move_mouse(event.motion.x, event.motion.y)};
      case SDL_MOUSEWHEEL: return Scroll{event.wheel.preciseY, mouse};
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP: {
        if (event.button.button > SDL_BUTTON_RIGHT) return std::nullopt;
        const auto button = static_cast<Button>(event.button.button - SDL_BUTTON_LEFT);
        const Vec2 at = move_mouse(event.button.x, event.button.y);
        if (event.type == SDL_MOUSEBUTTONDOWN) return Press{button, at};
        return Release{button, at};
      }
      case SDL_DROPFILE: {
        const Owned<void> text(event.drop.file, SDL_free);
        return Drop{event.drop.file};
      }
      case SDL_DROPTEXT: SDL_free(event.drop.file); return std::nullopt;
      default: return std::nullopt;
    }
  }
};

Display::Display(std::optional<render::Size> size, std::optional<double> density)
    : state_(std::make_unique<State>()) {
  State& s = *state_;
  s.density_chosen = density.has_value();
  s.density = density ? *density : x11_density();
  if (!size) {
    const double enlarged = x11_density();
    SDL_Rect screen{0, 0, 1920, 1080};
    SDL_GetDisplayUsableBounds(0, &screen);
    size = {static_cast<int>(std::min(1120 * enlarged, 0.9 * screen.w)),
            static_cast<int>(std::min(800 * enlarged, 0.9 * screen.h))};
  }
  s.open(*size);
  if (on_x11() && emulates_a_graphics_card(s.renderer.get())) {
    // Handing the pixels straight to X11 takes a fraction of the time.
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    s.open(*size);
  }
}

Display::~Display() = default;

render::Size Display::size() const { return state_->size(); }

double Display::density() const {
  return state_->density * (state_->density_chosen ? 1 : state_->pixels_per_point());
}

double Display::seconds_per_frame() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(state_->window.get()), &mode);
  return 1.0 / (mode.refresh_rate >= 24 ? mode.refresh_rate : 60);
}

bool Display::minimized() const {
  return (SDL_GetWindowFlags(state_->window.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

std::optional<Input> Display::poll() {
  SDL_Event event;
  while (SDL_PollEvent(&event) != 0) {
    if (auto input = state_->translate(event)) return input;
  }
  return std::nullopt;
}

void Display::show(const render::Image& image) {
  State& s = *state_;
  if (!s.texture) SDL_ShowWindow(s.window.get());
  if (s.texture_size != image.size) {
    s.texture_size = image.size;
    s.texture.reset(SDL_CreateTexture(s.renderer.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                      image.size.width, image.size.height));
    if (!s.texture) fail("cannot draw in the window");
  }
  SDL_UpdateTexture(s.texture.get(), nullptr, image.pixels.data(), 4 * image.size.width);
  SDL_RenderCopy(s.renderer.get(), s.texture.get(), nullptr, nullptr);
  SDL_RenderPresent(s.renderer.get());
}

void Display::set_title(const std::string& title) {
  if (title != state_->title) SDL_SetWindowTitle(state_->window.get(), title.c_str());
  state_->title = title;
}

void Display::toggle_full_screen() {
  SDL_Window* window = state_->window.get();
  const bool full = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace carom::window
