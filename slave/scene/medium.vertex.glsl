/* Hands the medium's constants to the fragment shader as flat inputs. Mesa's software renderer fetches a
 * uniform afresh for every pixel, at about twenty times the cost; a GPU pays the same for either. */

layout(std140) uniform medium {
    vec4 constants[10];
};

flat out vec4 sun_and_pixel, heights_and_rates, water_and_steepness, background_and_scale;
flat out vec4 phases_0, phases_1, phases_2, phases_3, phases_4, phases_5;

void background_vertex() {
    sun_and_pixel = constants[0];
    heights_and_rates = constants[1];
    water_and_steepness = constants[2];
    background_and_scale = constants[3];
    phases_0 = constants[4], phases_1 = constants[5], phases_2 = constants[6];
    phases_3 = constants[7], phases_4 = constants[8], phases_5 = constants[9];
}
