"""The actions that workers take."""
