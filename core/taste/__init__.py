"""Likes, dislikes and recommendations."""
