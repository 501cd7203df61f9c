"""Food webs: the diagram, the page that draws one, and the library of species."""
