in vec3 point;
flat in vec4 tint;

out vec4 pixel;

void main() {
    float range = length(point);
    pixel = through_medium(tint.rgb, point / range, range, step(eye_height + point.z, 0.0)) * tint.a;
}
