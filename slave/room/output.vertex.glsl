layout(location = 0) in vec2 position;
layout(location = 1) in vec4 point;
layout(location = 2) in float share;

uniform mat3 world_from_room;
uniform vec3 eye;
uniform vec4 settings;
uniform mat3 layer_from_ray; /* in texels */

out vec3 ray;
out vec3 in_layer;
out float weight;
flat out vec4 curve_and_texel;

void main() {
    ray = world_from_room * point.xyz - eye * point.w;
    in_layer = layer_from_ray * ray;
    weight = share;
    curve_and_texel = settings;
    background_vertex();
    gl_Position = vec4(position, 0.0, 1.0);
}
