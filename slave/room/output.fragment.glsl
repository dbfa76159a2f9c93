uniform mediump sampler2D layer;
uniform vec2 brightness_and_power;

in vec3 ray;
in vec3 in_layer;
in float weight;

out vec4 pixel;

void main() {
    vec3 light = background(normalize(ray));
#if READS_LAYER
    vec4 over = textureProjLod(layer, in_layer, 0.0);
    light = over.rgb + light * (1.0 - over.a);
#endif
    float gain = brightness_and_power.x;
#if BLENDS
    gain *= pow(max(weight, 1e-9), brightness_and_power.y);
#endif
    pixel = vec4(signal_for(light, gain), 1.0);
}
