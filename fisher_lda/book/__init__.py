"""What turns docs/ into the site. The library never imports it."""
