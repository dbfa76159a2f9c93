/* FFmpeg's libraries, loaded when first wanted: linking them would add a tenth of a second to every start.
 * After libav_load(), call `libav.avcodec_open2(...)` and so on. To use another function, add its row. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
#include <libavutil/spherical.h>
#include <libavutil/stereo3d.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

#include "common/error.h"
#include "common/on_demand.h"

#define LIBAV_FUNCTIONS(X)                                                                                   \
    X(av_dict_free)                                                                                          \
    X(av_dict_get)                                                                                           \
    X(av_dict_set)                                                                                           \
    X(av_dict_set_int)                                                                                       \
    X(av_d2q)                                                                                                \
    X(av_frame_alloc)                                                                                        \
    X(av_frame_free)                                                                                         \
    X(av_frame_get_buffer)                                                                                   \
    X(av_frame_make_writable)                                                                                \
    X(av_log_set_level)                                                                                      \
    X(av_mallocz)                                                                                            \
    X(av_pix_fmt_desc_get)                                                                                   \
    X(av_rescale_q)                                                                                          \
    X(av_channel_layout_default)                                                                             \
    X(av_dict_parse_string)                                                                                  \
    X(av_samples_set_silence)                                                                                \
    X(av_spherical_alloc)                                                                                    \
    X(av_stereo3d_alloc)                                                                                     \
    X(av_strerror)                                                                                           \
    X(av_packet_alloc)                                                                                       \
    X(av_packet_free)                                                                                        \
    X(av_packet_rescale_ts)                                                                                  \
    X(av_packet_unref)                                                                                       \
    X(avcodec_alloc_context3)                                                                                \
    X(avcodec_find_decoder)                                                                                  \
    X(avcodec_find_encoder)                                                                                  \
    X(avcodec_find_encoder_by_name)                                                                          \
    X(avcodec_free_context)                                                                                  \
    X(avcodec_get_name)                                                                                      \
    X(avcodec_parameters_alloc)                                                                              \
    X(avcodec_parameters_free)                                                                               \
    X(avcodec_open2)                                                                                         \
    X(avcodec_parameters_copy)                                                                               \
    X(avcodec_parameters_from_context)                                                                       \
    X(avcodec_parameters_to_context)                                                                         \
    X(avcodec_receive_frame)                                                                                 \
    X(avcodec_receive_packet)                                                                                \
    X(avcodec_send_frame)                                                                                    \
    X(avcodec_send_packet)                                                                                   \
    X(av_find_best_stream)                                                                                   \
    X(av_interleaved_write_frame)                                                                            \
    X(av_read_frame)                                                                                         \
    X(av_seek_frame)                                                                                         \
    X(av_stream_add_side_data)                                                                               \
    X(av_stream_get_side_data)                                                                               \
    X(avio_seek)                                                                                             \
    X(av_write_trailer)                                                                                      \
    X(avformat_alloc_output_context2)                                                                        \
    X(avformat_close_input)                                                                                  \
    X(avformat_find_stream_info)                                                                             \
    X(avformat_free_context)                                                                                 \
    X(avformat_new_stream)                                                                                   \
    X(avformat_open_input)                                                                                   \
    X(avformat_write_header)                                                                                 \
    X(avio_closep)                                                                                           \
    X(avio_open)                                                                                             \
    X(swr_alloc)                                                                                             \
    X(swr_config_frame)                                                                                      \
    X(swr_convert)                                                                                           \
    X(swr_convert_frame)                                                                                     \
    X(swr_free)                                                                                              \
    X(swr_get_delay)                                                                                         \
    X(swr_init)                                                                                              \
    X(swr_is_initialized)                                                                                    \
    X(sws_freeContext)                                                                                       \
    X(sws_getCoefficients)                                                                                   \
    X(sws_getContext)                                                                                        \
    X(sws_scale)                                                                                             \
    X(sws_setColorspaceDetails)

typedef ON_DEMAND_CALLS(LIBAV_FUNCTIONS) libav_calls;
extern libav_calls libav;

/* Any thread may call it, any number of times. The libraries then print nothing of their own. */
bool libav_load(error *error);

/* The words for a negative result. Use it within one expression: `libav_cause(result).text`. */
typedef struct libav_words {
    char text[AV_ERROR_MAX_STRING_SIZE];
} libav_words;
libav_words libav_cause(int result);

/* libav takes "a:b.mkv" for an address. This gives the name under which it opens a path as the plain file
 * that it is. The caller frees with g_free(). */
char *libav_file_name(const char *path);
