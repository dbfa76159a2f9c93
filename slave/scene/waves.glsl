/* The sea's waves, in groups of four, for both C and GLSL. Their lengths and headings have no common measure,
 * so the pattern never repeats. Group 0 is gusts, which only vary the others. */
#define WAVE_GROUPS 5
#define WAVE_RANK(group, k) ((group) == 0.0 ? -12.0 + 2.3 * (k) : 4.0 * (group) + (k)-4.0)
#define WAVE_LENGTH(rank) exp2(-0.37 * (rank)) /* as a share of the longest */
#define WAVE_SCATTER(rank) (0.3 + 0.618034 * (rank)-floor(0.3 + 0.618034 * (rank)))
#define WAVE_HEADING(rank) (2.4 + (WAVE_SCATTER(rank) - 0.5) * (1.8 + 0.005 * (rank) * (rank)))
