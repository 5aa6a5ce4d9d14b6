"""What joins the notebooks to the profiles, to DVC and to each other. Not part of the public interface."""
