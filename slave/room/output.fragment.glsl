uniform mediump sampler2D layer;

in vec4 ray, in_layer;
#if GLOBE
flat in vec3 pole, pole_in_layer;
#endif

out vec4 pixel;

/* Texels are the size of pixels and already antialiased, so a full bilinear mix would only blur them. */
const float CRISPNESS = 1.3;

void main() {
#if GLOBE
    /* The level ray is a chord's, and so a little short of a unit. */
    float level = ray.w * (1.5 - 0.5 * dot(ray.xyz, ray.xyz));
    vec3 towards = level * ray.xyz + in_layer.w * pole;
    vec3 place = level * in_layer.xyz + in_layer.w * pole_in_layer;
#else
    vec3 towards = ray.xyz, place = in_layer.xyz;
#endif
#if READS_LAYER
    vec2 at = place.xy / place.z, corner = floor(at + 0.5);
    at = corner + clamp((at - corner) * CRISPNESS, -0.5, 0.5);
    vec4 over = textureLod(layer, at / vec2(textureSize(layer, 0)), 0.0);
    vec3 light = over.rgb;
#if OPAQUE
    light /= max(over.a, 0.01); /* closes any gap too narrow to have been noticed */
#else
    if (over.a < 1.0)
        light += background(normalize(towards)) * (1.0 - over.a);
#endif
#else
    vec3 light = background(normalize(towards));
#endif
#if GREY
    light = vec3(dot(light, vec3(0.2126, 0.7152, 0.0722)));
#endif
#ifdef LAYER_IS_SIGNAL
    vec3 picture = light;
#else
    vec3 picture = signal_for(light);
#endif
    vec3 signal = shaded(picture, vec2(ray.w, in_layer.w));
    pixel = vec4(dithered(signal, dither_steps(picture, signal)), 1.0);
}
