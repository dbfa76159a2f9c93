layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal_and_gloss;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 srgb;

uniform mat4 clip_from_ray;
uniform mat3 rotation;
uniform vec3 origin;

out vec3 point;
out vec4 surface;
out vec4 tint;
#if TEXTURED
out vec2 uv;
#endif

void main() {
    point = rotation * position + origin;
    surface = vec4(rotation * normal_and_gloss.xyz, normal_and_gloss.w);
    tint = linear_from_srgb(srgb);
#if TEXTURED
    uv = texture_position;
#endif
    gl_Position = clip_from_ray * vec4(point, 1.0);
}
