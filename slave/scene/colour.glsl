vec4 linear_from_srgb(vec4 srgb) {
    vec3 curve = pow((srgb.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, srgb.rgb / 12.92, lessThan(srgb.rgb, vec3(0.04045))), srgb.a);
}
