/* A video of 8-bit positions, as game engines use: a vertex's UV picks a cell of a grid, counted from the
 * bottom left, whose red, green and blue are its X, Y and Z between given bounds. */
#include "common/memory.h"
#include "master/import/animation/demuxer.h"
#include "master/import/animation/footage.h"
#include "master/import/animation/puppet.h"

#define ROW_SLACK 64 /* bytes that swscale may write past a row */

typedef struct grid_video {
    const show_animation *keys;
    footage *footage;
    int grid[2];
    int (*cells)[2]; /* of each vertex: column, and row from the bottom */

    demuxer demuxer;
    AVCodecContext *decoder;
    AVFrame *picture;
    struct SwsContext *converter;
    int width, height, format; /* that it converts */
    uint8_t *rgb;
    int64_t end_pts;
} grid_video;

static bool find_cells(grid_video *video, model_scene *scene, error *error) {
    puppet puppet = puppet_make(scene);
    int(*cell)[2] = video->cells = allocate(puppet.vertex_count, sizeof *video->cells);
    bool has_uvs = true;
    FOR_EACH_PIECE (piece, &puppet) {
        const struct aiVector3D *uvs = piece->mesh->mTextureCoords[0];
        has_uvs &= uvs != NULL;
        for (unsigned i = 0; uvs && i < piece->mesh->mNumVertices; i++, cell++)
            for (int k = 0; k < 2; k++)
                (*cell)[k] = (int)fminf(fmaxf((k ? uvs[i].y : uvs[i].x) * (float)video->grid[k], 0),
                                        (float)video->grid[k] - 1);
    }
    puppet_clear(&puppet);
    return has_uvs ||
           fail(error, "%s has no UVs to find its cells of the video by; export it with them", scene->name);
}

/* Returns what avcodec_receive_frame() does. */
static int decode(grid_video *video) {
    int result;
    while ((result = libav.avcodec_receive_frame(video->decoder, video->picture)) == AVERROR(EAGAIN)) {
        const AVPacket *packet = demuxer_next(&video->demuxer) ? video->demuxer.packet : NULL;
        if (packet && packet->pts != AV_NOPTS_VALUE)
            video->end_pts = MAX(video->end_pts, packet->pts + packet->duration);
        if ((result = packet && packet->flags & AV_PKT_FLAG_CORRUPT
                          ? AVERROR_INVALIDDATA
                          : libav.avcodec_send_packet(video->decoder, packet)) < 0)
            break;
    }
    return result;
}

static bool make_converter(grid_video *video, error *error) {
    const AVFrame *picture = video->picture;
    const AVPixFmtDescriptor *layout = libav.av_pix_fmt_desc_get(picture->format);
    const char *path = video->keys->video;
    if (picture->width >> layout->log2_chroma_w < video->grid[0] ||
        picture->height >> layout->log2_chroma_h < video->grid[1])
        return fail(error,
                    "%s has %d by %d pixels in %s, too few for each of %d by %d cells to have a colour of "
                    "its own; check `grid`, or make the video again as RGB or larger",
                    path, picture->width, picture->height, layout->name, video->grid[0], video->grid[1]);
    if (!(layout->flags & AV_PIX_FMT_FLAG_RGB))
        g_ptr_array_add(
            video->footage->file.warnings,
            g_strdup_printf("%s is stored as %s, which blurs its positions; a baked video is exact", path,
                            layout->name));
    video->width = picture->width, video->height = picture->height, video->format = picture->format;
    video->converter = libav.sws_getContext(
        video->width, video->height, video->format, video->width, video->height, AV_PIX_FMT_RGB24,
        SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    if (!video->converter)
        return fail(error, "%s is stored as %s, which cannot be read; make it again as RGB", path,
                    layout->name);
    const int *matrix = libav.sws_getCoefficients((int)picture->colorspace);
    const bool is_full = picture->color_range == AVCOL_RANGE_JPEG;
    libav.sws_setColorspaceDetails(video->converter, matrix, is_full, matrix, 1, 0, 1 << 16, 1 << 16);
    video->rgb = allocate((size_t)video->height, 3 * (size_t)video->width + ROW_SLACK);
    return true;
}

/* Sound may outlast the pictures, so the container's length counts only where they are alone. */
static bool finish(grid_video *video, size_t count, error *error) {
    const AVFormatContext *file = video->demuxer.file;
    const AVStream *stream = video->demuxer.stream;
    const double read_s = (double)video->end_pts * av_q2d(stream->time_base),
                 whole_s = (double)file->duration / AV_TIME_BASE;
    video->footage->timing.frame_count = count;
    const bool is_short =
        stream->nb_frames
            ? (int64_t)count < stream->nb_frames
            : file->nb_streams == 1 && read_s < whole_s - 0.002 - 0.75 * read_s / (double)MAX(count, 1);
    return (count && !is_short) ||
           fail(error, "%s is truncated: it ends after %zu frames; copy it again, whole", video->keys->video,
                count);
}

static bool read_picture(void *source, size_t frame, float (*vertices)[3], error *error) {
    grid_video *video = source;
    const int result = decode(video);
    const AVFrame *picture = video->picture;
    if (result == AVERROR_EOF)
        return finish(video, frame, error);
    if (frame == CLIP_FRAME_LIMIT)
        return fail(error, "%s has more frames than the limit of %d; shorten it", video->keys->video,
                    CLIP_FRAME_LIMIT);
    if (result >= 0 && !frame && !make_converter(video, error))
        return false;
    if (result < 0 || picture->decode_error_flags || picture->width != video->width ||
        picture->height != video->height || picture->format != video->format)
        return fail(error, "%s is truncated or damaged at frame %zu; copy it again, whole",
                    video->keys->video, frame);

    const int pitch = 3 * video->width + ROW_SLACK;
    libav.sws_scale(video->converter, (const uint8_t *const *)picture->data, picture->linesize, 0,
                    video->height, (uint8_t *[4]){video->rgb}, (int[4]){pitch});
    const dvec3 low = dvec3_sub(video->keys->low, video->footage->file.facts.centre);
    const dvec3 step = dvec3_scale(dvec3_sub(video->keys->high, video->keys->low), 1.0 / 255);
    for (size_t i = 0; i < video->footage->vertex_count; i++) {
        const int column = (2 * video->cells[i][0] + 1) * video->width / (2 * video->grid[0]);
        const int row =
            (2 * (video->grid[1] - video->cells[i][1]) - 1) * video->height / (2 * video->grid[1]);
        const uint8_t *pixel = video->rgb + (size_t)row * (size_t)pitch + 3 * (size_t)column;
        dvec3_to_floats(dvec3_add(low, (dvec3){step.x * pixel[0], step.y * pixel[1], step.z * pixel[2]}),
                        vertices[i]);
    }
    return true;
}

static void free_video(void *source) {
    grid_video *video = source;
    if (video->decoder) {
        libav.avcodec_free_context(&video->decoder);
        libav.av_frame_free(&video->picture);
        libav.sws_freeContext(video->converter);
    }
    demuxer_close(&video->demuxer);
    free(video->cells), free(video->rgb), free(video);
}

static bool open_decoder(grid_video *video, error *error) {
    const char *path = video->keys->video;
    if (!demuxer_open(&video->demuxer, path, error))
        return false;
    libav.avformat_find_stream_info(video->demuxer.file, NULL);
    const AVStream *stream = video->demuxer.stream;
    const AVCodec *codec = libav.avcodec_find_decoder(stream->codecpar->codec_id);
    video->decoder = libav.avcodec_alloc_context3(codec);
    video->picture = libav.av_frame_alloc();
    video->decoder->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
    if (!codec || libav.avcodec_parameters_to_context(video->decoder, stream->codecpar) < 0 ||
        libav.avcodec_open2(video->decoder, codec, NULL) < 0)
        return fail(
            error, "%s is coded as %s, which cannot be decoded here; make it again as lossless H.264 or FFV1",
            path, libav.avcodec_get_name(stream->codecpar->codec_id));
    const double rate_hz =
        video->keys->rate_hz > 0
            ? video->keys->rate_hz
            : av_q2d(stream->avg_frame_rate.num ? stream->avg_frame_rate : stream->r_frame_rate);
    video->footage->timing = (clip_timing){CLIP_FRAME_LIMIT + 1, .rate_hz = rate_hz};
    return (rate_hz >= ANIMATION_SLOWEST_HZ && rate_hz <= ANIMATION_FASTEST_HZ) ||
           fail(error, "%s does not give its rate; add `fps` to the animation", path);
}

bool grid_video_open(footage *footage, const clip_request *request, error *error) {
    const show_animation *keys = request->keys;
    const int columns = keys->grid.items[0], rows = keys->grid.items[keys->grid.count - 1];
    grid_video *video = duplicate(&(grid_video){keys, footage, .grid = {columns, rows}}, sizeof *video);
    footage->frames = (frame_reader){read_picture, free_video, video};
    footage->is_read_once = true;
    footage->account =
        g_strdup_printf("8-bit positions in %s, on a grid of %d by %d", keys->video, columns, rows);
    g_array_append_val(footage->file.sources, ((model_source){g_strdup(keys->video), .exists = true}));

    model_scene scene;
    const bool done =
        footage_read_model(footage, &scene, request->path, 1, error) && find_cells(video, &scene, error);
    model_scene_close(&scene);
    footage->up = AXIS_Z;
    return done && open_decoder(video, error);
}
