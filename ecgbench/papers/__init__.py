"""The papers, each a plugin of the engine. `catalogue` lists their kinds."""
