// The scene of ramp.toml, in Rust: rustc --edition 2021 -L build examples/ramp.rs
//
// Each struct declares only its first members, up to the last that it uses. The library is told
// its size, and keeps the defaults for the rest.

use std::ffi::CStr;
use std::mem::{size_of, zeroed};
use std::os::raw::{c_char, c_void};
use std::ptr::null_mut;

type Handle = *mut c_void;

#[repr(C)]
struct WorldOptions {
    size: [f32; 2],
    boundary: [i32; 2],
    gravity: [f32; 2],
    restitution: f32,
    wall_restitution: f32,
    friction: f32,
}

#[repr(C)]
struct Collider {
    kind: i32,
    numbers: [f32; 7],
    data: *const c_void,
    data_count: usize,
}
const SEGMENT: i32 = 3;

#[repr(C)]
struct ScatterOptions {
    count: u64,
    radius: [f32; 2],
    speed: [f32; 2],
    density: [f32; 2],
    mass: [f32; 2],
    region: [f32; 4],
}

#[link(name = "carom_c")]
extern "C" {
    fn carom_error() -> *const c_char;
    fn carom_world_options_init(options: &mut WorldOptions, size: usize) -> i32;
    fn carom_world_create(options: &WorldOptions, size: usize, world: &mut Handle) -> i32;
    fn carom_world_destroy(world: Handle);
    fn carom_world_obstacles(world: Handle, obstacles: &mut Handle) -> i32;
    fn carom_space_add(space: Handle, one: &Collider, size: usize, n: usize, ids: Handle) -> i32;
    fn carom_scatter_options_init(options: &mut ScatterOptions, size: usize) -> i32;
    fn carom_scatter(world: Handle, options: &ScatterOptions, size: usize, ids: Handle) -> i32;
    fn carom_world_step(world: Handle, dt: f32) -> i32;
    fn carom_world_state_hash(world: Handle, hash: &mut u64) -> i32;
}

fn check(status: i32) {
    assert!(status == 0, "{:?}", unsafe {
        CStr::from_ptr(carom_error())
    });
}

fn main() {
    let (mut world, mut obstacles, mut hash) = (null_mut(), null_mut(), 0);
    unsafe {
        let (mut options, size) = (zeroed::<WorldOptions>(), size_of::<WorldOptions>());
        check(carom_world_options_init(&mut options, size));
        options.size = [400.0, 300.0];
        options.gravity = [0.0, -500.0];
        options.restitution = 0.3;
        options.friction = 0.2;
        check(carom_world_create(&options, size, &mut world));

        let (mut ramp, size) = (zeroed::<Collider>(), size_of::<Collider>());
        ramp.kind = SEGMENT;
        ramp.numbers[..4].copy_from_slice(&[0.0, 200.0, 250.0, 100.0]);
        check(carom_world_obstacles(world, &mut obstacles));
        check(carom_space_add(obstacles, &ramp, size, 1, null_mut()));

        let (mut grains, size) = (zeroed::<ScatterOptions>(), size_of::<ScatterOptions>());
        check(carom_scatter_options_init(&mut grains, size));
        grains.count = 300;
        grains.radius = [2.0, 3.0];
        grains.region = [0.0, 220.0, 200.0, 80.0];
        check(carom_scatter(world, &grains, size, null_mut()));

        for _ in 0..200 {
            check(carom_world_step(world, 1.0 / 64.0));
        }
        check(carom_world_state_hash(world, &mut hash));
        carom_world_destroy(world);
    }
    println!("The state hash is {hash:016x}");
}
