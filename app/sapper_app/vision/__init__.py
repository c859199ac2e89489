"""Reading a board from a picture. Other packages use only the names here."""

from sapper_app.vision.advice import analyze_recognition
from sapper_app.vision.counter import find_face
from sapper_app.vision.recognition import Recognition, recognize, reread

__all__ = ["Recognition", "analyze_recognition", "find_face", "recognize", "reread"]
