#include "apps/python/arguments.hpp"

#include <algorithm>
#include <cmath>

#include "apps/python/results.hpp"

namespace carom::python {
namespace {

std::string complaint(const Argument& argument, std::string_view wanted) {
  const nb::object shortened = nb::module_::import_("reprlib").attr("repr")(argument.value);
  return std::string(argument.name)
      .append(" is ")
      .append(nb::str(shortened).c_str())
      .append(", but must be ")
      .append(wanted);
}

/// After a conversion has failed. What is not about the type, such as Ctrl-C, goes on up.
[[noreturn]] void refuse_failed(const Argument& from, std::string_view wanted) {
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
  PyErr_Clear();
  from.refuse_type(wanted);
}

template <class Number>
Number read_whole(const Argument& from, Number least, Number most) {
  // As layers, True would be the first alone.
  if (nb::isinstance<nb::bool_>(from.value))
    from.refuse_type("a whole number, or for layers a set of bits");
  const nb::object whole = nb::steal(PyNumber_Index(from.value.ptr()));
  if (!whole.is_valid()) refuse_failed(from, "a whole number");
  Number number = 0;
  if (!nb::try_cast(whole, number) || number < least || number > most) {
    from.refuse_value("from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return number;
}

void read_items(const Argument& from, std::string_view wanted, auto&... targets) {
  const std::optional items = from.items();
  if (!items) from.refuse_type(wanted);
  if (items->size() != sizeof...(targets)) from.refuse_value(wanted);
  std::size_t at = 0;
  (read({nb::object((*items)[at++]), from.name}, targets), ...);
}

/// Whether the value is of the record's class. If so, it is read.
template <Record T>
bool read_instance(const Argument& from, auto& target) {
  if (!nb::isinstance(from.value, class_of<T>())) return false;
  T record;
  for_each_field<T>([&](const char* name, auto member) {
    read({nb::getattr(from.value, name), name}, record.*member);
  });
  target = record;
  return true;
}

/// Two or four of them would pass for a point or a rectangle.
bool are_ids(const nb::tuple& items) {
  constexpr IdNumber least = packed(ParticleId{.generation = 1});
  IdNumber number = 0;
  for (const nb::handle item : items) {
    if (PyIndex_Check(item.ptr()) == 0 || !nb::try_cast(item, number) || number < least)
      return false;
  }
  return number != 0;
}

}  // namespace

void Argument::refuse_type(std::string_view wanted) const {
  throw nb::type_error(complaint(*this, wanted).c_str());
}

void Argument::refuse_value(std::string_view wanted) const {
  throw Error(complaint(*this, wanted));
}

std::optional<nb::tuple> Argument::items() const {
  if (nb::isinstance<nb::str>(value) || nb::isinstance<nb::bytes>(value) ||
      PySequence_Check(value.ptr()) == 0) {
    return std::nullopt;
  }
  // An array of no dimensions is a sequence with no length.
  if (PySequence_Size(value.ptr()) >= 0) return nb::tuple(value);
  PyErr_Clear();
  return std::nullopt;
}

std::uint64_t Argument::whole_number(std::uint64_t most) const {
  return read_whole<std::uint64_t>(*this, 0, most);
}

IdNumber Argument::id_number() const {
  return read_whole(*this, std::numeric_limits<IdNumber>::min(),
                    std::numeric_limits<IdNumber>::max());
}

void read(Argument from, float& number) {
  const double wide = PyFloat_AsDouble(from.value.ptr());
  if (wide == -1 && PyErr_Occurred() != nullptr) refuse_failed(from, "a number");
  number = static_cast<float>(wide);
}

void read(Argument from, int& number) {
  number = read_whole(from, std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
}

void read(Argument from, bool& flag) {
  if (PyNumber_Check(from.value.ptr()) == 0) from.refuse_type("True or False");
  flag = static_cast<bool>(nb::bool_(from.value));
}

void read(Argument from, std::string& text) {
  if (!nb::isinstance<nb::str>(from.value)) from.refuse_type("a string");
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(from.value.ptr(), &size);
  if (bytes == nullptr) throw nb::python_error();
  text.assign(bytes, static_cast<std::size_t>(size));
}

void read(Argument from, Vec2& vector) { read_items(from, "(x, y)", vector.x, vector.y); }

void read(Argument from, Pixel& pixel) {
  Vec2 point;
  read(from, point);
  // No mask is nearly that large, so all beyond are alike.
  constexpr float far = 0x1p24F;
  if (point != Vec2{std::trunc(point.x), std::trunc(point.y)}) from.refuse_value("whole pixels");
  pixel = {static_cast<int>(std::clamp(point.x, -far, far)),
           static_cast<int>(std::clamp(point.y, -far, far))};
}

void read(Argument from, Rect& rect) {
  read_items(from, "(x, y, width, height)", rect.x, rect.y, rect.width, rect.height);
}

void read(Argument from, Mask& mask) {
  if (!nb::try_cast(nb::getattr(from.value, "_native", nb::none()), mask))
    from.refuse_type("a carom.Mask");
}

void read(Argument from, Shape& shape) {
  const std::optional items = from.items();
  if (items && are_ids(*items)) from.refuse_type("one shape, and not several ids");
  if (items && items->size() == 2) {
    read(from, shape.emplace<Vec2>());
  } else if (items && items->size() == 4) {
    read(from, shape.emplace<Rect>());
  } else if (!read_instance<Circle>(from, shape) && !read_instance<Segment>(from, shape) &&
             !read_instance<PlacedMask>(from, shape)) {
    from.refuse_type("(x, y), (x, y, width, height), a Circle, a Segment or a PlacedMask");
  }
}

void read(Argument from, Uniform& range) {
  if (from.items()) {
    read_items(from, "a number, or (min, max)", range.min, range.max);
  } else {
    range = as<float>(from.value, from.name);
  }
}

void read(Argument from, Boundaries& boundaries) {
  if (from.items()) {
    read_items(from, "one name, or one for each axis", boundaries.x, boundaries.y);
  } else {
    boundaries = as<Boundary>(from.value, from.name);
  }
}

void read(Argument from, std::array<Material, 2>& materials) {
  read_items(from, "two materials", materials[0], materials[1]);
}

void read(Argument from, MaterialPair& pair) {
  if (!read_instance<MaterialPair>(from, pair)) from.refuse_type("a list of carom.MaterialPair");
}

void check_keywords(const nb::dict& keywords, std::span<const char* const> known) {
  for (const auto [key, value] : keywords) {
    const auto given = as<std::string>(key, "a keyword");
    if (std::ranges::any_of(known, [&](const char* name) { return given == name; })) continue;
    nb::list names;
    for (const char* const name : known) names.append(name);
    const nb::object nearest =
        nb::module_::import_("difflib").attr("get_close_matches")(key, names, 1);
    const nb::str message =
        nb::len(nearest) > 0
            ? nb::str("unknown keyword {!r}: did you mean {!r}?").format(key, nearest[0])
            : nb::str("unknown keyword {!r}: the keywords are {}")
                  .format(key, nb::str(", ").attr("join")(names));
    throw nb::type_error(message.c_str());
  }
}

}  // namespace carom::python
