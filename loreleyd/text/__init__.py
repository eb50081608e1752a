"""Text from outside made safe to store and show, and values written for people."""
