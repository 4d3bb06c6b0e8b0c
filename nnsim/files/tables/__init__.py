"""Tables of points: cells, then columns, then the choice that makes data of them."""
