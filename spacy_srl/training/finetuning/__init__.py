"""Teaching a trained model a user's few sentences, while it keeps what it knew."""
