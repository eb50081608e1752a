"""The values that a campaign is made of. They import nothing else of ours."""
