uniform mediump sampler2D image;

in vec3 point;
in vec4 surface;
in vec4 tint;
flat in vec2 painted_and_opacity;
#if TEXTURED
in vec2 uv;
#endif

#if SHADOWED
uniform highp sampler2DShadow shadow_map;
in vec4 in_shadow_map;
#endif

out vec4 pixel;

/* Shadows fade out towards the rim of their map. */
float sunshine() {
#if SHADOWED
    vec3 at = in_shadow_map.xyz / in_shadow_map.w;
    float beyond = saturate(8.0 * max(length(at.xy), abs(at.z)) - 7.0);
    return mix(textureLod(shadow_map, at * 0.5 + 0.5, 0.0), 1.0, beyond);
#else
    return 1.0;
#endif
}

vec3 lit(vec3 albedo, vec3 ray) {
    vec3 normal =
        surface.xyz * (inversesqrt(dot(surface.xyz, surface.xyz) + 1e-9) * (gl_FrontFacing ? 1.0 : -1.0));
    float sunward = dot(normal, sun), facing = saturate(-dot(normal, ray));
    /* The sky is brighter on the sun's side and a little light comes from the viewer, so that shape still
     * reads in the shade. */
    vec3 ambient = mix(vec3(0.13, 0.16, 0.19), vec3(0.27, 0.32, 0.41), 0.5 + 0.5 * normal.z) *
                   (0.85 + 0.22 * sunward + 0.3 * facing);
    float sunlit = max(sunward, 0.0) * sunshine();
    vec3 light = albedo * (ambient + SUNLIGHT * (0.72 * sunlit));

    float gloss = saturate(surface.w), grazing = (1.0 - facing) * (1.0 - facing);
    vec3 mirrored = ray + 2.0 * facing * normal;
    float towards_sun = dot(mirrored, sun);
    float glint = decay((1.0 - towards_sun) * (4.0 + 60.0 * gloss * gloss)) * saturate(sunlit * 8.0);
    vec3 sheen = sky_light(mirrored.z, towards_sun) * saturate(0.7 + 2.0 * mirrored.z);
    return light + gloss * (sheen * (0.05 + 0.3 * grazing * grazing) + SUNLIGHT * (0.3 * glint));
}

void main() {
    /* At an edge the pixel's centre may lie outside the triangle, and its colour out of range. */
    vec4 colour = clamp(tint, 0.0, 1.0);
#if TEXTURED
    colour *= max(texture(image, uv), vec4(painted_and_opacity.xxx, 0.0));
#endif
    float height = eye_height + point.z;
    float below = saturate(0.5 - height / (fwidth(height) + 1e-9));
#if CUTOUT
    if (colour.a < 0.5)
        discard;
#endif
    float range = length(point);
    vec3 ray = point / range;
    vec3 light = colour.rgb;
#if LIT
    light = lit(light, ray);
#endif
    float alpha = painted_and_opacity.y * (TRANSLUCENT == 1 ? colour.a : 1.0);
    pixel = through_medium(light, ray, range, below) * alpha;
#if ENCODES
    pixel.rgb = signal_for(pixel.rgb);
#endif
}
