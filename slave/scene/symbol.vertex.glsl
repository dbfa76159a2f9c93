layout(location = 0) in vec4 position_and_size;
layout(location = 1) in vec3 forward;
layout(location = 2) in vec4 srgb;
layout(location = 3) in float kind;

uniform mat4 clip_from_ray;
uniform vec4 eye_and_pixel;

out vec2 at; /* from -1 to 1, with x ahead */
flat out vec4 tint;
flat out vec2 kind_and_pixel;

const float WEDGE = 2.0;

void main() {
    /* It is drawn a little nearer than it is, so that the ground that it stands on does not cut it, and
     * always within the farthest slab. */
    vec3 ray = position_and_size.xyz - eye_and_pixel.xyz;
    float range = min(0.9 * length(ray), 9e5), half_size = 0.5 * position_and_size.w;
    ray = normalize(ray);
    vec3 along = forward - ray * dot(forward, ray);
    if (kind < WEDGE || dot(along, along) < 1e-10)
        along = cross(ray, vec3(0.0, 1e-6, 1.0));
    along = normalize(along);
    at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    tint = linear_from_srgb(srgb);
    kind_and_pixel = vec2(kind, eye_and_pixel.w / half_size);
    gl_Position =
        clip_from_ray * vec4(range * (ray + half_size * (at.x * along + at.y * cross(ray, along))), 1.0);
}
