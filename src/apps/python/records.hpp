#pragma once

// The structs that cross into Python, each with its class there. A field has one name on both
// sides.

#include <tuple>

#include <carom/carom.hpp>

namespace carom::python {

template <class Owner, class Value>
struct Field {
  const char* name;
  Value Owner::* member;
};

template <class T>
struct Layout;

template <class T>
concept Record = requires { Layout<T>::fields; };

template <Record T, class Visit>
void for_each_field(const Visit& visit) {
  std::apply([&](auto... field) { (visit(field.name, field.member), ...); }, Layout<T>::fields);
}

/// The class that holds many of them, with an array for each field.
template <class T>
inline constexpr const char* plural = nullptr;
template <>
inline constexpr const char* plural<Particle> = "Particles";
template <>
inline constexpr const char* plural<Party> = "Parties";
template <>
inline constexpr const char* plural<HitEvent> = "HitEvents";
template <>
inline constexpr const char* plural<PartingEvent> = "PartingEvents";
template <>
inline constexpr const char* plural<LastingContact> = "LastingContacts";
template <>
inline constexpr const char* plural<SensorEvent> = "SensorEvents";
template <>
inline constexpr const char* plural<ParticleCastHit> = "CastHits";
template <>
inline constexpr const char* plural<ColliderCastHit> = "CastHits";

#define RECORD(Type, python_name, ...)               \
  template <>                                        \
  struct Layout<Type> {                              \
    using Self = Type;                               \
    static constexpr char name[] = python_name;      \
    static constexpr std::tuple fields{__VA_ARGS__}; \
  }
#define F(name) \
  Field<Self, decltype(Self::name)> { #name, &Self::name }

RECORD(Circle, "Circle", F(centre), F(radius));
RECORD(Rect, "Rect", F(x), F(y), F(width), F(height));
RECORD(Segment, "Segment", F(start), F(end));
RECORD(PlacedMask, "PlacedMask", F(mask), F(corner), F(pixel_size));
RECORD(Contact, "Contact", F(normal), F(depth), F(point));
RECORD(SweepHit, "SweepHit", F(fraction), F(normal), F(point));

RECORD(PairFinderOptions, "", F(period), F(broadphase), F(threads), F(simd), F(max_pairs));

RECORD(SpaceOptions, "SpaceOptions", F(touching), F(cell_size), F(threads), F(simd), F(max_pairs));
RECORD(Collider, "Collider", F(shape), F(layer), F(collides_with), F(sensor), F(one_way),
       F(velocity), F(material));
RECORD(ColliderCastHit, "CastHit", F(id), F(fraction), F(normal), F(point));
RECORD(SlideOptions, "", F(layers), F(up), F(max_slope), F(snap_distance), F(step_height),
       F(drop_through), F(filter));
RECORD(SlideContact, "SlideContact", F(id), F(normal), F(point));
RECORD(SlideResult, "SlideResult", F(position), F(ground), F(wall), F(ceiling), F(hits), F(pushed));
RECORD(DrawOptions, "", F(layers), F(region), F(cells), F(contacts_of), F(contacts_with));

RECORD(MaterialPair, "MaterialPair", F(between), F(restitution), F(friction));
RECORD(WorldOptions, "WorldOptions", F(size), F(boundary), F(gravity), F(restitution),
       F(wall_restitution), F(friction), F(drag), F(solver), F(material_pairs), F(wall_material),
       F(material_names), F(report_hits), F(report_sensors), F(broadphase), F(threads), F(simd),
       F(max_pairs), F(sleep), F(max_substeps));
RECORD(Particle, "Particle", F(position), F(velocity), F(radius), F(mass), F(spin), F(material),
       F(layer), F(collides_with), F(sensor), F(removed_on_hit));
RECORD(ScatterOptions, "", F(count), F(radius), F(speed), F(density), F(mass), F(region), F(seed),
       F(material), F(layer), F(collides_with), F(sensor), F(removed_on_hit));
RECORD(ParticleCastHit, "CastHit", F(id), F(fraction), F(normal), F(point));
RECORD(Party, "", F(particle), F(obstacle), F(layer));
RECORD(HitEvent, "", F(time), F(first), F(second), F(point), F(normal), F(impulse));
RECORD(PartingEvent, "", F(time), F(first), F(second));
RECORD(LastingContact, "", F(first), F(second), F(point), F(normal), F(normal_force),
       F(tangent_force));
RECORD(SensorEvent, "", F(time), F(sensor), F(other), F(entered), F(point));
RECORD(PhaseTimes, "PhaseTimes", F(bin), F(sort), F(search), F(resolve), F(contacts), F(events));
RECORD(Statistics, "Statistics", F(duration), F(pairs), F(collisions), F(wall_collisions),
       F(crushed_particles), F(virial), F(coarse_particles), F(parts), F(rounds), F(substeps),
       F(contacts), F(sleeping), F(limited_steps), F(seconds), F(threads), F(simd));

#undef F
#undef RECORD

}  // namespace carom::python
