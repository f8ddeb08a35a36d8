"""Views that answer a tap or a keystroke without a rerun. docs/architecture.md says why, and how to write one."""
