in vec3 point;
flat in vec4 tint;

out vec4 pixel;

/* A line's colour is often a reading, so nothing may tint it: it only fades across the sea's surface. */
void main() {
    float range = length(point);
    float shown = through_medium(tint.rgb, point / range, range, step(eye_height + point.z, 0.0)).a;
    pixel = vec4(tint.rgb, 1.0) * (tint.a * shown);
}
