#pragma once

// The whole core library. Files are read and written by <carom/io.hpp>, in the target carom::io.

#include <carom/boundary.hpp>
#include <carom/collider.hpp>
#include <carom/drawing.hpp>
#include <carom/error.hpp>
#include <carom/events.hpp>
#include <carom/execution.hpp>
#include <carom/layers.hpp>
#include <carom/mask.hpp>
#include <carom/material.hpp>
#include <carom/measure.hpp>
#include <carom/pair_finder.hpp>
#include <carom/particle.hpp>
#include <carom/rect.hpp>
#include <carom/scatter.hpp>
#include <carom/shapes.hpp>
#include <carom/slide.hpp>
#include <carom/space.hpp>
#include <carom/statistics.hpp>
#include <carom/vec2.hpp>
#include <carom/world.hpp>
