"""What both libraries need. It is private: its names may change in any release."""
