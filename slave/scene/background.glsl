/* What a ray sees when it meets no mesh. Follows medium.glsl. */

const float BEYOND_M = 1e7;

/* Thin fair-weather cloud on a high, flat layer, as the share of the sky that it hides. */
float cloud(vec3 ray) {
    vec2 at = ray.xy / (max(ray.z, 0.0) + 0.09);
    vec4 banks = ripple(vec4(0.13, -0.07, 0.21, 0.05) * at.x + vec4(0.06, 0.19, -0.17, 0.31) * at.y +
                        vec4(0.1, 0.7, 0.4, 0.85));
    vec4 heaps = ripple(vec4(0.47, -0.29, 0.71, 0.17) * at.x + vec4(0.23, 0.61, -0.43, 0.97) * at.y +
                        1.3 * banks.wzyx);
    vec4 wisps = ripple(vec4(1.31, -1.07, 2.23, 0.59) * at.x + vec4(0.89, 1.63, -1.19, 2.87) * at.y +
                        1.5 * heaps.wzyx + 2.0 * banks);
    float cover = saturate(sum(banks * 0.9 + heaps * 0.5 + wisps * 0.24) - 0.02);
    return cover * cover * (3.0 - 2.0 * cover) * saturate(ray.z * 7.0 - 0.1);
}

vec3 open_sky(vec3 ray) {
    float towards_sun = dot(ray, sun);
    vec3 light = sky_light(ray.z, towards_sun);
#if SKY
    light = mix(light, vec3(0.86, 0.87, 0.9), 0.85 * cloud(ray));
    vec3 off = ray - sun;
    float off_rad = sqrt(dot(off, off));
    float disc = saturate((0.0075 - off_rad) / pixel_rad + 0.5);
    light += SUNLIGHT * (2.0 * disc + 0.0009 / (off_rad * off_rad + 0.0012));
#endif
    return light;
}

vec3 background(vec3 ray) {
#if SUBMERGED
    float to_surface = -eye_height / max(ray.z, 1e-7);
    return from_under_water(open_sky(ray), ray, min(to_surface * 1.001, BEYOND_M));
#elif SEA
    float range = eye_height / max(-ray.z, 1e-7);
    /* The real horizon is near, because the Earth is round, and so haze never quite hides it. */
    float haze_m = 1.0 / (1.0 / range + 1.0 / 4000.0);
    vec3 sea = through_haze(sea_surface(water.rgb, ray, range), ray, haze_m);
#if OPEN
    return mix(sea, open_sky(ray), saturate(ray.z / pixel_rad + 0.5));
#else
    return sea;
#endif
#else
    return open_sky(ray);
#endif
}
