/* The sRGB curve to a tenth of a step, from square roots, which cost far less than pow(). */
vec3 srgb_from_linear(vec3 light) {
    vec3 root = sqrt(light);
    vec3 curve = 0.83377031 * root + 0.29809503 * sqrt(root) - 0.05532427 * light - 0.07690098;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

/* What to send the projector. The dither breaks up bands, but is too slight to alter an exact colour. */
vec3 signal_for(vec3 light, float gain) {
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) - 0.5;
    return srgb_from_linear(clamp(light, 0.0, 1.0)) * gain + dither * (0.7 / 255.0);
}
