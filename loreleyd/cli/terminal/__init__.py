"""What people see in a terminal. Text from outside is only ever printed as text."""
