"""Text to compressed speech, made in a process of its own."""

from shelter.media.voice.config import Mode, Status, VoiceConfig
from shelter.media.voice.service import Voice

__all__ = ["Mode", "Status", "Voice", "VoiceConfig"]
