//! Cut lines, rulers and labels: what is printed around the pieces.
