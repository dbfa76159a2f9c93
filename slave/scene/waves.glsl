/* The sea's waves, in groups of four, for both C and GLSL. Their lengths and headings have no common measure,
 * so the pattern never repeats. Groups 0 and 1 are gusts, which only vary the others. */
#define WAVE_GROUPS 6
#define WAVE_RANK(group, k) ((group) < 2.0 ? 7.7 * (group) + 1.9 * (k)-18.7 : 4.0 * (group) + (k)-8.0)
#define WAVE_LENGTH(rank) exp2(-0.37 * (rank)) /* as a share of the longest */
#define WAVE_SCATTER(rank) (0.3 + 0.618034 * (rank)-floor(0.3 + 0.618034 * (rank)))
#define WAVE_HEADING(rank) (2.4 + (WAVE_SCATTER(rank) - 0.5) * (1.8 + 0.005 * (rank) * (rank)))
