"""The layers that need torch. Nothing imports them until a model trains or uses a GPU."""
