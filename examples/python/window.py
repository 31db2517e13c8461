"""100,000 disks in a pygame window. Hold a mouse button to push them away.

usage: python window.py [FRAMES]
"""

import math
import sys

import numpy as np
import pygame

import carom

SIZE = (1200, 800)

world = carom.World(size=SIZE, drag=0.2)
ids = carom.scatter(world, 100_000, radius=1, speed=30)

pygame.init()
screen = pygame.display.set_mode(SIZE)
# Each disk keeps the colour of the place where it started, in an array of our own.
x, y = world.get(ids).position.T
colour = np.empty(len(ids), np.uint32)
colour[carom.index_of(ids)] = pygame.surfarray.map_array(
    screen, np.column_stack([50 + x / 6, 50 + y / 4, 250 - x / 6]).astype(np.uint8)
)

clock = pygame.time.Clock()
frames, last_frame = 0, int(sys.argv[1]) if len(sys.argv) > 1 else math.inf
while frames < last_frame and not any(event.type == pygame.QUIT for event in pygame.event.get()):
    if any(pygame.mouse.get_pressed()):
        mouse = pygame.mouse.get_pos()
        near = world.query(carom.Circle(mouse, 80))
        world.apply_impulse(near, (world.get(near).position - mouse) / 2)
    world.step(1 / 60)

    # A call of pygame.draw for each disk would take far longer than the step.
    disks = world.particles
    screen.fill("black")
    pygame.surfarray.pixels2d(screen)[disks.x.astype(int), disks.y.astype(int)] = colour[
        disks.index
    ]
    pygame.display.flip()
    pygame.display.set_caption(f"carom: {clock.get_fps():.0f} frames a second")
    clock.tick(60)
    frames += 1

print(f"{frames} frames of {len(world)} disks, at {clock.get_fps():.0f} a second")
