"""An animated GIF, streamed: one palette from a sample of the frames, then each frame dithered to it."""

from fractions import Fraction

from av import VideoFrame
from av.filter import Graph
from av.filter.context import FilterContext

from studio.art.picture import Pixels
from studio.base.time import frame_start
from studio.capture.encodings import Codec
from studio.capture.shoot import Shoot
from studio.capture.staging import staged
from studio.capture.video import add_video, open_output

_RATE = 100
"""A GIF counts time in hundredths of a second."""
_SAMPLED_FRAMES = 32
# An ordered pattern leaves still pixels alone, where diffused error would make them crawl and fill the file.
_DITHER = "dither=bayer:bayer_scale=3:diff_mode=rectangle"


def write_gif(shoot: Shoot) -> None:
    job = shoot.job

    def shown_at(number: int) -> int:
        """Rounded from the start, so that no error builds up at a rate such as 30."""
        return (2 * number * _RATE + job.fps) // (2 * job.fps)

    container = Codec("gif", {"final_delay": str(shown_at(job.frames) - shown_at(job.frames - 1))})
    with staged(job.output) as partial, open_output(partial, container) as file:
        graph = Graph()
        pictures, palettes = _source(graph, shoot.size), _source(graph, (16, 16))
        dither = graph.add("paletteuse", _DITHER)
        pictures.link_to(dither)
        palettes.link_to(dither, 0, 1)
        dither.link_to(sink := graph.add("buffersink"))
        graph.configure()
        palettes.push(_palette(shoot))
        palettes.push(None)
        video = add_video(file, Codec("gif", {}), "pal8", shoot.size, _RATE)
        for number, frame in enumerate(shoot.frames()):
            pictures.push(_video_frame(frame.pixels, shown_at(number)))
            file.mux(video.encode(_pull(sink)))
        file.mux(video.encode(None))


def _palette(shoot: Shoot) -> VideoFrame:
    job, graph = shoot.job, Graph()
    source, sink = _source(graph, shoot.size), graph.add("buffersink")
    graph.link_nodes(source, graph.add("palettegen"), sink).configure()
    count = min(job.frames, _SAMPLED_FRAMES)
    for number in range(count):
        index = number * (job.frames - 1) // max(count - 1, 1)
        source.push(_video_frame(shoot.frame(job.start + frame_start(index, job.fps)).pixels, number))
        shoot.progress(0)
    source.push(None)
    palette = _pull(sink)
    palette.pts = 0
    return palette


def _source(graph: Graph, size: tuple[int, int]) -> FilterContext:
    return graph.add("buffer", video_size=f"{size[0]}x{size[1]}", pix_fmt="bgra", time_base=f"1/{_RATE}")


def _pull(sink: FilterContext) -> VideoFrame:
    frame = sink.pull()
    assert isinstance(frame, VideoFrame)
    return frame


def _video_frame(pixels: Pixels, time: int) -> VideoFrame:
    frame = VideoFrame.from_numpy_buffer(pixels.copy(), "bgra")
    frame.pts, frame.time_base = time, Fraction(1, _RATE)
    return frame
