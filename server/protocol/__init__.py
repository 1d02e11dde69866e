"""The LangGraph server API."""
