layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal_and_gloss;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 srgb;

/* A scene_instance. */
layout(location = 4) in vec3 origin;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec4 paint;
layout(location = 7) in vec2 model_and_flags;

uniform mat4 clip_from_ray;
uniform vec3 eye;
uniform mat4 shadow_from_position;
uniform float shadow_offset;

invariant gl_Position; /* pieces that meet may be drawn by different variants */
out vec3 point;
out vec4 surface;
out vec4 tint;
flat out vec2 painted_and_opacity;
#if TEXTURED
out vec2 uv;
#endif
#if SHADOWED
out vec4 in_shadow_map;
#endif

const int PAINTED = 2;

vec3 rotated(vec3 vector) {
    vec3 twice = 2.0 * cross(rotation.xyz, vector);
    return vector + rotation.w * twice + cross(rotation.xyz, twice);
}

void main() {
    background_vertex();
    point = rotated(position) + (origin - eye);
    surface = vec4(rotated(normal_and_gloss.xyz), normal_and_gloss.w);
    bool painted = (int(model_and_flags.y) & PAINTED) != 0;
    tint = linear_from_srgb(vec4(painted ? paint.rgb : srgb.rgb, srgb.a));
    painted_and_opacity = vec2(painted ? 1.0 : 0.0, paint.a);
#if TEXTURED
    uv = texture_position;
#endif
#if SHADOWED
    vec3 sunny_side = surface.xyz * sign(dot(surface.xyz, sun_and_pixel.xyz));
    in_shadow_map = shadow_from_position * vec4(point + eye + sunny_side * shadow_offset, 1.0);
#endif
    gl_Position = clip_from_ray * vec4(point, 1.0);
}
