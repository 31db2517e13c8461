#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <SDL.h>

#include <carom/vec2.hpp>

namespace carom::view {

/// A window with an OpenGL context, and Dear ImGui on it.
class Window {
 public:
  /// Throws `std::runtime_error` if there is no display, or it lacks OpenGL 3.3.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// In the frame buffer's pixels.
  [[nodiscard]] Vec2 size() const;
  /// Those in a unit of the pointer's position.
  [[nodiscard]] float density() const;
  /// How many of those units the desktop wants for a thin line.
  [[nodiscard]] float scale() const { return scale_; }
  void set_title(const std::string& title);

  /// Gives the next event, if there is one, to the caller and to Dear ImGui.
  static bool poll(SDL_Event& event);
  /// Widgets go between these two.
  void begin_widgets();
  static void draw_widgets();
  void show() const;
  /// What has been drawn, and not yet shown. Throws `std::system_error` if it cannot be written.
  void save_picture(const std::filesystem::path& file) const;

 private:
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  SDL_GLContext context_ = nullptr;
  std::string title_;
  float scale_ = 1;
  /// The density that the font was made for.
  float font_density_ = 0;
};

}  // namespace carom::view
