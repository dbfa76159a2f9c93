/* What air and water do to light on its way to the eye. Rays start at the eye, in world axes. Nothing here
 * uses screen derivatives, so a ray has the same colour in every tile and channel. */

const int WAVE_GROUPS = 6;

struct four_waves {
    vec4 along_x, along_y; /* cycles a metre */
    vec4 phase;            /* cycles, below the eye */
    vec4 number;
};

layout(std140) uniform medium {
    vec4 plain_background, water;
    vec3 sun;
    float pixel_rad;
    float eye_height, haze_per_m, fade_per_m, murk_per_m;
    float steepness, wavelength;
    int dry_count;
    four_waves waves[WAVE_GROUPS];
    vec4 dry[96];
};

const vec3 SUNLIGHT = vec3(1.0, 0.94, 0.84);
const vec3 HORIZON = vec3(0.60, 0.72, 0.80);
const vec3 ZENITH = vec3(0.05, 0.21, 0.50);
const vec3 ABSORPTION = vec3(1.9, 1.0, 0.9); /* water takes red first */

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float sum(vec4 v) {
    return v.x + v.y + v.z + v.w;
}

/* Close to a sine, from -1/4 to 1/4. */
vec4 ripple(vec4 cycles) {
    vec4 t = fract(cycles) * 2.0 - 1.0;
    return t - t * abs(t);
}

/* Close to exp2(-x) for x >= 0, and much cheaper. */
float decay(float x) {
    float part = saturate(1.0 - x * 0.0825);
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
    return plain_background.rgb;
#endif
}

vec3 through_haze(vec3 light, vec3 ray, float range) {
#if SKY
    return mix(sky_light(0.0, dot(ray, sun)), light, decay(range * haze_per_m));
#else
    return light;
#endif
}

/* The slope of the sea where a ray meets it, in xy. Waves too small for a pixel fade out rather than shimmer,
 * and z is the roughness that they leave behind. */
vec3 sea_slope(vec3 ray, float range) {
    vec2 at = ray.xy * range;
    /* A wave that runs across the view could stay sharp to the horizon, but alone it would look like a
     * furrow. */
    float along = 2.8 * pixel_rad / max(abs(ray.z), 1e-5), across = (2.8 * pixel_rad + 0.3 * along) * range;

    vec2 slope = vec2(0.0);
    float resolved = 0.0, gust = 1.0;
    vec4 bend = vec4(0.0), swell = vec4(0.0);
    for (int i = 0; i < WAVE_GROUPS; i++) {
        vec4 cycles = waves[i].along_x * at.x + waves[i].along_y * at.y;
        vec4 sharp = clamp(1.25 - waves[i].number * across - abs(cycles) * along, 0.0, 1.0);
        /* Longer waves bend the crests of shorter ones and gather them into groups. */
        vec4 wave = ripple(cycles + waves[i].phase + bend) * sharp;
        if (i == 0) {
            gust = 1.0 + 0.7 * sum(wave);
        } else {
            vec4 push = wave * (1.0 + 3.0 * swell) / waves[i].number;
            slope += vec2(dot(push, waves[i].along_x), dot(push, waves[i].along_y));
            resolved += sum(sharp);
        }
        bend = 1.1 * wave.wzyx + 0.9 * bend.yzwx;
        swell = wave.zwxy;
    }
    float strength = steepness * gust;
    return vec3(slope * (0.15 * strength), strength * (1.0 - resolved / float(4 * WAVE_GROUPS - 4)));
}

/* The sea from above. `below` is the light that reaches the surface from beneath. */
vec3 sea_surface(vec3 below, vec3 ray, float range) {
    vec3 slope = sea_slope(ray, range);
    vec3 normal = vec3(-slope.xy, 1.0) * inversesqrt(1.0 + dot(slope.xy, slope.xy));
    /* On a rough sea the facets that lean towards the eye hide the others. */
    float facing = abs(dot(normal, ray)) + 0.17 * slope.z * (1.0 + ray.z);
    vec3 mirrored = ray + 2.0 * facing * normal;
    float grazing = saturate(1.0 - facing), squared = grazing * grazing;
    float fresnel = 0.02 + 0.98 * squared * squared * grazing;
    float towards_sun = dot(mirrored, sun) * inversesqrt(dot(mirrored, mirrored));
    vec3 above = sky_light(mirrored.z, towards_sun);
#if SKY
    float spread = 0.005 + 0.02 * slope.z;
    above += SUNLIGHT * (decay((1.0 - towards_sun) / spread) * 0.05 / spread);
#endif
    return mix(below * (1.0 + 1.6 * dot(normal.xy, sun.xy - ray.xy * 0.5)), above, fresnel);
}

/* The metres of a ray, from `near` to `far`, that lie in dry volumes. */
float dry_length(vec3 ray, float near, float far) {
    float total = 0.0;
#if DRY
    float enters = near, leaves = far;
    for (int i = 0; i < dry_count; i++) {
        vec4 plane = dry[2 * i];
        float approach = dot(plane.xyz, ray);
        float crossing = plane.w / (abs(approach) < 1e-9 ? 1e-9 : approach);
        enters = approach <= -1e-9 ? max(enters, crossing) : enters;
        leaves = approach <= -1e-9 ? leaves : min(leaves, crossing);
        if (dry[2 * i + 1].x > 0.0) {
            total += max(leaves - enters, 0.0);
            enters = near;
            leaves = far;
        }
    }
#endif
    return min(total, far - near);
}

/* A surface may lie a little outside its dry volume and still be dry. */
float wetness(float wet_m, float dry_m) {
    return step(0.05 * dry_m, wet_m);
}

/* The glow of open water, for an eye within it. */
vec3 deep_light(vec3 ray) {
    float upward = 0.5 + 0.5 * ray.z;
    return water.rgb * (0.35 + 4.2 * upward * upward);
}

/* The sea from below, where it crosses the ray. `above` is the light that reaches it from the air. */
vec3 sea_ceiling(vec3 above, vec3 ray, float range) {
    vec3 slope = sea_slope(ray, range);
    float window = saturate(0.12 + 1.1 * ray.z * ray.z + 1.3 * dot(slope.xy, ray.xy));
    return mix(deep_light(ray) * 1.2, above * vec3(0.55, 0.9, 0.95), window);
}

vec3 from_under_water(vec3 light, vec3 ray, float range) {
    float to_surface = -eye_height / max(ray.z, 1e-7);
    float under_m = min(range, to_surface);
    float dry_m = dry_length(ray, 0.0, under_m), wet = wetness(under_m - dry_m, dry_m);
    vec3 in_air = through_haze(light, ray, max(range - to_surface, 0.0));
    vec3 start = range > to_surface ? sea_ceiling(in_air, ray, to_surface) : light * vec3(0.62, 0.88, 0.92);
    float murk = (under_m - dry_m) * murk_per_m;
    vec3 left = vec3(decay(murk * 1.5), decay(murk), decay(murk * 0.95));
    return mix(in_air, mix(deep_light(ray), start, left), wet);
}

/* `light` leaves a surface `range` metres along the unit ray. `wet` is the share of the pixel that lies below
 * the sea's level. Refraction is left out, so that every point shows where it truly is. */
vec3 through_medium(vec3 light, vec3 ray, float range, float wet) {
#if SUBMERGED
    return from_under_water(light, ray, range);
#elif SEA
    float to_surface = min(range, eye_height / max(-ray.z, 1e-7));
    float under_m = range - to_surface, dry_m = dry_length(ray, to_surface, range);
    wet *= wetness(under_m - dry_m, dry_m);
    /* Light bends steeply downwards in water, so depth counts for more than distance. */
    float fade = (under_m - dry_m) * (0.12 + 1.2 * abs(ray.z)) * fade_per_m;
    vec3 left =
        vec3(0.42, 0.62, 0.64) * vec3(decay(fade * ABSORPTION.r), decay(fade), decay(fade * ABSORPTION.b));
    vec3 surface = sea_surface(mix(water.rgb, light, left), ray, to_surface);
    return through_haze(mix(light, surface, wet), ray, mix(range, to_surface, wet));
#else
    return through_haze(light, ray, range);
#endif
}
