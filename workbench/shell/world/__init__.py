"""The widgets of a world's tab: its view, banners, minimap and timeline."""
