"""What views share: forms, paging and template tags."""
