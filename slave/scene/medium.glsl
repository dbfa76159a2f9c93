/* What air and water do to light on its way to the eye. Rays start at the eye, in world axes. Nothing here
 * uses screen derivatives, so a ray has the same colour in every tile and channel. */

flat in vec4 sun_and_pixel, heights_and_rates, water_and_steepness, background_and_scale;
#define sun sun_and_pixel.xyz
#define pixel_rad sun_and_pixel.w
#define eye_height heights_and_rates.x
#define haze_per_m heights_and_rates.y
#define fade_per_m heights_and_rates.z
#define murk_per_m heights_and_rates.w
#define water_colour water_and_steepness.rgb
#define steepness water_and_steepness.w
#define plain_background background_and_scale.rgb
#define longest_wave_per_m background_and_scale.w

const vec3 SUNLIGHT = vec3(1.0, 0.94, 0.84);
const vec3 HORIZON = vec3(0.60, 0.72, 0.80);
const vec3 ZENITH = vec3(0.05, 0.21, 0.50);

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

/* Close to exp2(-x) for x >= 0, and much cheaper. */
float decay(float x) {
    float part = max(1.0 - x * 0.0825, 0.0);
    part *= part;
    part *= part;
    return part * part;
}

/* Without sun or clouds. `rise` is the ray's Z. */
vec3 sky_light(float rise, float towards_sun) {
#if SKY
    float height = max(rise, 0.0);
    float glow = max(towards_sun, 0.0);
    glow *= glow;
    glow *= glow;
    return mix(HORIZON, ZENITH, 1.2 * height / (height + 0.2)) + SUNLIGHT * (0.2 * glow * glow);
#else
    return plain_background;
#endif
}

vec3 through_haze(vec3 light, vec3 ray, float range) {
#if SKY
    return mix(sky_light(0.0, dot(ray, sun)), light, decay(range * haze_per_m));
#else
    return light;
#endif
}

/* The share of light that water reflects, by the cosine of the angle at which it is met. */
float fresnel(float facing) {
    float grazing = saturate(1.0 - facing), squared = grazing * grazing;
    return 0.02 + 0.98 * squared * squared * grazing;
}

/* On a rough sea the facets that lean towards the eye hide the others, and add this much to the facing. */
const float LEAN = 0.17;

#if DRY
layout(std140) uniform dry_volumes {
    int dry_count;
    vec4 dry[96];
};
#endif

/* The metres of a ray, from `near` to `far`, that lie in water rather than in dry volumes. A surface may lie
 * a little outside its dry volume and count as dry, which gives -1. */
float wet_length(vec3 ray, float near, float far) {
#if DRY
    float dry_m = 0.0, enters = near, leaves = far;
    for (int i = 0; i < dry_count; i++) {
        vec4 plane = dry[2 * i];
        float approach = dot(plane.xyz, ray);
        float crossing = plane.w / (abs(approach) < 1e-9 ? 1e-9 : approach);
        enters = approach <= -1e-9 ? max(enters, crossing) : enters;
        leaves = approach <= -1e-9 ? leaves : min(leaves, crossing);
        if (dry[2 * i + 1].x > 0.0) {
            dry_m += max(leaves - enters, 0.0);
            enters = near;
            leaves = far;
        }
    }
    return far - near < 1.05 * dry_m ? -1.0 : far - near - dry_m;
#else
    return far - near;
#endif
}

/* What is left of light after some metres of water, for an eye within it. Water takes red first. */
vec3 through_murk(vec3 light, vec3 ray, float wet_m) {
    float upward = 0.5 + 0.5 * ray.z, murk = wet_m * murk_per_m;
    vec3 glow = water_colour * (0.35 + 4.2 * upward * upward);
    return mix(glow, light, vec3(decay(murk * 1.5), decay(murk), decay(murk * 0.95)));
}

/* `light` leaves a surface `range` metres along the unit ray; `below` is the share of the pixel that is under
 * the sea's level. The result is premultiplied: across the sea's surface it lets the background through,
 * which brings the waves. Refraction is left out, so that every point shows where it truly is. */
vec4 through_medium(vec3 light, vec3 ray, float range, float below) {
#if SUBMERGED
    float wet_m = wet_length(ray, 0.0, min(range, -eye_height / max(ray.z, 1e-7)));
    float shown = mix(0.25 + 0.5 * ray.z, 1.0, below);
    return wet_m < 0.0 ? vec4(through_haze(light, ray, range), 1.0)
                       : vec4(through_murk(light * vec3(0.62, 0.88, 0.92), ray, wet_m), 1.0) * shown;
#elif SEA
    float wet_m = wet_length(ray, min(range, eye_height / max(-ray.z, 1e-7)), range);
    float wet = wet_m < 0.0 ? 0.0 : below;
    /* Light bends steeply downwards in water, so depth counts for more than distance. */
    float left = max(1.0 - wet_m * (0.08 + 0.92 * abs(ray.z)) * fade_per_m, 0.0);
    left *= left * left;
    float shown = 0.6 * left * (1.0 - fresnel(0.5 * LEAN - ray.z));
    vec3 tint = vec3(0.1 + 0.5 * left, 0.85, 0.9);
    return vec4(through_haze(light, ray, range), 1.0) * mix(vec4(1.0), vec4(tint, 1.0) * shown, wet);
#else
    return vec4(through_haze(light, ray, range), 1.0);
#endif
}
