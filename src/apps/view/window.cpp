#include "apps/view/window.hpp"

#include <stdexcept>
#include <vector>

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif
#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include <png.h>

#include "apps/sandbox/gl.hpp"
#include "io/output_file.hpp"

namespace carom::view {
namespace {

[[noreturn]] void fail_for(const std::string& cause) {
  throw std::runtime_error(cause + ".\nTo simulate without a window, use: carom run SCENE");
}

void start_video() {
  // Windows then scales as macOS and Wayland do.
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  const bool is_started = SDL_Init(SDL_INIT_VIDEO) == 0;
  // SDL falls back on drivers that show nothing.
  const std::string driver = is_started ? SDL_GetCurrentVideoDriver() : "";
  const bool is_blind = driver == "offscreen" || driver == "dummy" || driver == "evdev";
  if (!is_started || (is_blind && SDL_getenv("SDL_VIDEODRIVER") == nullptr)) {
    fail_for("there is no display to open a window on");
  }
}

template <class Signature>
Signature* function_in(void* library, const char* name) {
  return reinterpret_cast<Signature*>(SDL_LoadFunction(library, name));
}

/// X11 leaves scaling to each program: desktops ask for it with Xft.dpi, which SDL 2 does not pass
/// on. Other systems scale the window's units themselves.
float scale_of_desktop() {
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  // SDL has loaded it already. So no other system needs it to build.
  const std::unique_ptr<void, decltype(&SDL_UnloadObject)> x11(SDL_LoadObject("libX11.so.6"),
                                                               SDL_UnloadObject);
  void* const display =
      x11 ? function_in<void*(const char*)>(x11.get(), "XOpenDisplay")(nullptr) : nullptr;
  if (display == nullptr) return 1;
  const char* const dpi = function_in<char*(void*, const char*, const char*)>(
      x11.get(), "XGetDefault")(display, "Xft", "dpi");
  constexpr float plain_dpi = 96;
  const float scale = dpi == nullptr ? 1 : static_cast<float>(SDL_atoi(dpi)) / plain_dpi;
  function_in<int(void*)>(x11.get(), "XCloseDisplay")(display);
  return std::clamp(scale, 1.0F, 4.0F);
}

/// Without one of these files, Dear ImGui has a font of its own.
void choose_font(float scale, float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.FontGlobalScale = 1 / density;
  ImFontConfig font;
  font.SizePixels = std::round(15 * scale * density);
  for (const char* const file :
       {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"}) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) continue;
    io.Fonts->AddFontFromFileTTF(file, font.SizePixels);
    return;
  }
  io.Fonts->AddFontDefault(&font);
}

}  // namespace

Window::Window() {
  start_video();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  scale_ = scale_of_desktop();
  const SDL_Rect wanted{0, 0, static_cast<int>(1560 * scale_), static_cast<int>(840 * scale_)};
  SDL_Rect screen = wanted;
  SDL_GetDisplayUsableBounds(0, &screen);
  window_.reset(
      SDL_CreateWindow("carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       std::min(wanted.w, screen.w), std::min(wanted.h, screen.h),
                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (window_) context_ = SDL_GL_CreateContext(window_.get());
  if (context_ == nullptr)
    fail_for(std::string("the display has no OpenGL 3.3: ") + SDL_GetError());
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  window_.reset();
  SDL_Quit();
}

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

float Window::density() const {
  int width = 0;
  SDL_GetWindowSize(window_.get(), &width, nullptr);
  return width > 0 ? size().x / static_cast<float>(width) : 1;
}

void Window::set_title(const std::string& title) {
  if (title != title_) SDL_SetWindowTitle(window_.get(), title.c_str());
  title_ = title;
}

bool Window::poll(SDL_Event& event) {
  if (SDL_PollEvent(&event) == 0) return false;
  ImGui_ImplSDL2_ProcessEvent(&event);
  return true;
}

void Window::begin_widgets() {
  // It changes as the window moves to another screen.
  if (std::exchange(font_density_, density()) != density()) {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    choose_font(scale_, font_density_);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

void Window::draw_widgets() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::show() const { SDL_GL_SwapWindow(window_.get()); }

void Window::save_picture(const std::filesystem::path& file) const {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(size().x);
  image.height = static_cast<png_uint_32>(size().y);
  image.format = PNG_FORMAT_RGB;
  const std::size_t row = std::size_t{3} * image.width;
  std::vector<std::byte> pixels(row * image.height);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, static_cast<GLsizei>(image.width), static_cast<GLsizei>(image.height), GL_RGB,
               GL_UNSIGNED_BYTE, pixels.data());

  std::vector<std::byte> bytes(2 * pixels.size() + 1024);
  png_alloc_size_t length = bytes.size();
  // OpenGL's rows go upward.
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels.data(),
                                -static_cast<png_int_32>(row), nullptr) == 0) {
    throw std::runtime_error(file.string() + ": cannot be written: " + image.message);
  }
  detail::OutputFile output(file);
  output.write(std::span(bytes).first(length));
  output.commit();
}

}  // namespace carom::view
