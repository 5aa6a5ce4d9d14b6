"""What both libraries need. It lives here because `semlenia` may import `srt`, and `srt` never imports `semlenia`."""

from . import moved

moved.install()
