"""Small helpers over the operating system and anyio. They know nothing of campaigns."""
