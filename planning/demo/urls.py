from django.urls import path

from planning.demo import pages

urlpatterns = [path("demo/", pages.open_demo, name="demo")]
