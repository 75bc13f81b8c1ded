"""Text, Markdown, HTML and PDF as whole sentences, each with its place and what governs it."""
