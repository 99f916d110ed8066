// Takes the place of Spine's plug-in in a pack that has no skeleton.
export const SpinePlugin = undefined;
