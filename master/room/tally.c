#include "master/room/tally.h"

#include <inttypes.h>

static double tally_rate_hz(const tally *tally) {
    const int64_t span_ns = tally->last_ns - tally->first_ns;
    return span_ns > 0 ? (double)(tally->frames - 1) * 1e9 / (double)span_ns : 0;
}

size_t tally_locked(const tally *tally) {
    size_t count = 0;
    for (size_t i = 0; i < tally->channel_count; i++)
        count += tally->channels[i].locked;
    return count;
}

void tally_summary(const tally *tally, char *text, size_t size) {
    snprintf(text, size, "%.1f Hz, %zu of %zu locked, skew %.0f us", tally->recent_rate_hz,
             tally_locked(tally), tally->channel_count, histogram_ns(&tally->call_skew, 0.5) / 1e3);
}

static void print_spans(FILE *out, const char *title, const histogram *spans) {
    if (spans->count)
        fprintf(out, "%-18s median %.0f us, 95%% %.0f us, 99%% %.0f us, worst %.0f us\n", title,
                histogram_ns(spans, 0.5) / 1e3, histogram_ns(spans, 0.95) / 1e3,
                histogram_ns(spans, 0.99) / 1e3, histogram_ns(spans, 1) / 1e3);
    else
        fprintf(out, "%-18s not measured\n", title);
}

/* Phases count from the vertical blank of the first channel that has one. */
static void print_channels(const tally *tally, FILE *out) {
    fprintf(out, "\n%-16s %8s %6s %12s %10s  %s\n", "channel", "frames", "drops", "draw median", "draw 99%",
            "vsync");
    const scanout *reference = NULL;
    for (const channel_tally *channel = tally->channels; channel < tally->channels + tally->channel_count;
         channel++) {
        fprintf(out, "%-16s %8" PRIu64 " %6u %9.2f ms %7.2f ms  ", channel->name, channel->frames,
                channel->drops, histogram_ns(&channel->draw, 0.5) / 1e6,
                histogram_ns(&channel->draw, 0.99) / 1e6);
        const scanout *display = &channel->display;
        if (!display->refresh_ns) {
            fputs("off\n", out);
            continue;
        }
        reference = reference ? reference : display;
        fprintf(out, "%.2f Hz, phase %.2f ms\n", 1e9 / (double)display->refresh_ns,
                (double)(scanout_after(display, reference->vblank_ns - 1) - reference->vblank_ns) / 1e6);
    }
}

void tally_print(const tally *tally, FILE *out) {
    fprintf(out, "%-18s %.2f Hz (%" PRIu64 " frames in %.1f s)\n", "frame rate", tally_rate_hz(tally),
            tally->frames, (double)(tally->last_ns - tally->first_ns) / 1e9);
    print_spans(out, "swap skew", &tally->call_skew);
    if (tally->presentation_skew.count)
        print_spans(out, "presentation skew", &tally->presentation_skew);
    print_spans(out, "barrier", &tally->barrier);
    print_spans(out, "deadline lead", &tally->lead);
    fprintf(out, "%-18s %.3f MB\n", "blobs sent", (double)tally->blob_bytes / 1e6);
    print_channels(tally, out);
}
