"""Starting and stopping a daemon, its state folder, its logs, and systemd."""
