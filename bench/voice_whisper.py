"""Transcribes clips for bench/voice.py, in an environment that has torch and transformers. One line of JSON a clip."""

import json
import sys
from pathlib import Path

import numpy
from transformers import pipeline

MODEL = "openai/whisper-small"


def main() -> None:
    language, *clips = sys.argv[1:]
    whisper = pipeline("automatic-speech-recognition", model=MODEL, device="cpu")
    options = {"language": language, "task": "transcribe", "num_beams": 1, "max_new_tokens": 256}
    for clip in clips:
        samples = numpy.frombuffer(Path(clip).read_bytes(), numpy.float32).copy()
        print(json.dumps(whisper(samples, generate_kwargs=options)["text"]), flush=True)


if __name__ == "__main__":
    main()
