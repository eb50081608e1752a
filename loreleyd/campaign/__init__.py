"""A campaign's rules, each applied inside one store transaction."""
