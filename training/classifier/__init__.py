"""The beat classifier's training: `patients` are read, and `recordings` are drawn from them."""
